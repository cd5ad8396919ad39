"""Seeded pairs of small ontologies, with random cells between them."""

import random

import pyhornedowl

from mamba_py.alignment.content import Correspondence

_NAMES = {"Class": "ABCDEFG", "ObjectProperty": "rst", "DataProperty": "de"}
# No xsd:float or xsd:double: HermiT takes an enumerated string or boolean for one.
_DATA_RANGES = (
    *(f"xsd:{name}" for name in ("string", "int", "positiveInteger", "negativeInteger", "anyURI")),
    *("xsd:decimal", "xsd:byte", "xsd:boolean", "xsd:dateTime", "xsd:token", "rdfs:Literal"),
    'DataOneOf("a"^^xsd:string)',
    'DataOneOf("b"^^xsd:string "c"^^xsd:string)',
    'DataOneOf("true"^^xsd:boolean)',
    'DataOneOf("false"^^xsd:boolean)',
)


def random_pair(seed, folder, cells=7):
    """The paths of two ontologies, and correspondences."""
    rng = random.Random(seed)
    paths = [folder / f"{seed}-{side}.rdf" for side in "ab"]
    for side, path in zip("ab", paths, strict=True):
        # Reading functional syntax starts a process, which takes longer than all the rest.
        ontology = pyhornedowl.open_ontology_from_string(_ontology(rng, side), "ofn")
        path.write_text(ontology.save_to_string("rdf"))
    kinds = rng.choices(list(_NAMES.values()), (6, 3, 1), k=cells)
    return *paths, [
        Correspondence(
            *(f"https://example.org/{side}#{rng.choice(names)}" for side in "ab"),
            rng.choice("====<>"),
            rng.randint(1, 100) / 100,
        )
        for names in kinds
    ]


def _ontology(rng, side):
    def named(count=1, kind="Class"):
        return " ".join(f":{name}" for name in rng.sample(_NAMES[kind], count))

    def role():
        name = named(1, "ObjectProperty")
        return f"ObjectInverseOf({name})" if rng.random() < 0.25 else name

    def data():
        return f"{named(1, 'DataProperty')} {rng.choice(_DATA_RANGES)}"

    def expression(depth=2):
        def inner():
            return expression(depth - 1) if depth > 1 and rng.random() < 0.3 else named()

        def counted(low):
            return f"{rng.randint(low, 2)} {role()} {rng.choice(['', inner()])}"

        return rng.choice(
            [
                *[lambda: f"ObjectSomeValuesFrom({role()} {inner()})"] * 5,
                *[lambda: f"ObjectAllValuesFrom({role()} {inner()})"] * 2,
                *[lambda: f"ObjectUnionOf({named(2)} {inner()})"] * 2,
                lambda: f"ObjectIntersectionOf({named(2)} {inner()})",
                lambda: f"ObjectComplementOf({inner()})",
                lambda: f"ObjectMinCardinality({counted(1)})",
                lambda: f"ObjectMaxCardinality({counted(0)})",
                lambda: f"DataSomeValuesFrom({data()})",
                lambda: f"DataAllValuesFrom({data()})",
            ]
        )()

    makers = [
        *[lambda: f"SubClassOf({named(2)})"] * 3,
        *[lambda: f"SubClassOf({named()} {expression()})"] * 7,
        *[lambda: f"DisjointClasses({named(rng.randint(2, 3))})"] * 2,
        lambda: f"EquivalentClasses({named()} {expression()})",
        lambda: f"SubClassOf({expression()} {named()})",
        lambda: f"ObjectPropertyDomain({role()} {rng.choice([named, named, expression])()})",
        lambda: f"ObjectPropertyRange({role()} {rng.choice([named, named, expression])()})",
        lambda: f"SubObjectPropertyOf({named(2, 'ObjectProperty')})",
        lambda: f"InverseObjectProperties({named(2, 'ObjectProperty')})",
        lambda: f"FunctionalObjectProperty({role()})",
        lambda: f"FunctionalDataProperty({named(1, 'DataProperty')})",
        lambda: f"DataPropertyRange({data()})",
    ]
    lines = [
        f"Prefix(:=<https://example.org/{side}#>)",
        "Prefix(xsd:=<http://www.w3.org/2001/XMLSchema#>)",
        "Prefix(rdfs:=<http://www.w3.org/2000/01/rdf-schema#>)",
        f"Ontology(<https://example.org/{side}>",
        *(f"Declaration({kind}(:{name}))" for kind, names in _NAMES.items() for name in names),
        *(rng.choice(makers)() for _ in range(rng.randint(6, 14))),
        ")",
    ]
    return "\n".join(lines)
