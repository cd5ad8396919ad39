"""XML Schemas, table headers and attribute trees, loaded into the model of ontologies."""
