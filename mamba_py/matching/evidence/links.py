"""Evidence from identifiers, instances and equal labels."""

import numpy as np

from mamba_py.arrays import distinct
from mamba_py.matching.candidates.anchors import Anchors, AnchorSearch
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.equal_labels import EqualLabels
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.links import Links
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


@PROVIDERS.across("sameIri(entity, entity)")
def same_iri(links: Links) -> Columns:
    return links.same_iri


@PROVIDERS.across("sharedXref(entity, entity)")
def shared_xref(links: Links) -> Columns:
    return links.shared_xrefs


@PROVIDERS.across("refersTo(entity, entity)")
def refers_to(links: Links) -> Columns:
    return links.referring


@PROVIDERS.across("assertedEquivalent(entity, entity)")
def asserted_equivalent(links: Links) -> Columns:
    return links.asserted


@PROVIDERS.across("sharedInstances(entity, entity, number)")
def shared_instances(symbols: Symbols, links: Links, pairs: CandidatePairs) -> Columns:
    sizes = symbols.of_entities(lambda entity: len(entity.instances)) + 1
    shared = pairs.count(*links.instances)
    return pairs.scored(shared / np.sqrt(sizes[pairs.firsts] * sizes[pairs.seconds]))


@PROVIDERS.across("instancesInCommon(entity, entity, number)")
def instances_in_common(links: Links, pairs: CandidatePairs) -> Columns:
    return pairs.scored(np.log(pairs.count(*links.instances).clip(1)))


@PROVIDERS.within("overlap(number)")
def overlap(symbols: Symbols, search: AnchorSearch) -> Columns:
    """The share of the smaller ontology that has an anchor, before any decision."""
    smaller = min(len(side.given) for side in symbols.sides)
    return [
        np.array([np.count_nonzero(search.undecided.partners >= 0) / 2 / (smaller + 3)]).round(4)
    ]


@PROVIDERS.across("anchor(entity, entity)")
def anchor(index: LabelIndex, anchors: Anchors) -> Columns:
    firsts = np.flatnonzero(anchors.partners[: index.second_start] >= 0)
    return firsts, anchors.partners[firsts]


@PROVIDERS.across("differInKind(entity, entity)")
def differ_in_kind(kinds: Kinds, pairs: CandidatePairs) -> Columns:
    differ = ~kinds.agree(pairs.firsts, pairs.seconds)
    return pairs.firsts[differ], pairs.seconds[differ]


@PROVIDERS.across("moreEqualLabels(entity, entity, number)")
def more_equal_labels(index: LabelIndex, labels: EqualLabels, pairs: CandidatePairs) -> Columns:
    equal = labels.everywhere
    names = np.unique(index.content[equal.first_labels], return_inverse=True)[1]
    rows = distinct(equal.firsts, equal.seconds, names)
    return pairs.scored(np.log(pairs.count(*equal.take(rows)[:2]).clip(1)))


@PROVIDERS.across("missedNames(entity, entity, number)")
def missed_names(index: LabelIndex, pairs: CandidatePairs) -> Columns:
    given = index.named[~index.is_reworded[index.names]]
    names = np.log(np.bincount(given, minlength=index.size).clip(1))
    return pairs.scored((names[pairs.firsts] + names[pairs.seconds]) * (pairs.similarities < 1))
