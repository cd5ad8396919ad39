"""Predictors and selectors on similarity matrices. Knows nothing of ontologies.

After Gal, Roitman and Sagi, "From Diversity-based Prediction to Better Schema Matching".
"""
