// What a row is about: two entities, two words, one modifier, or one entity on its own.

export const SIDES = ["source", "target"];

export const topicOf = ({ subject, source, target, relation = "=" }) => ({ subject, source, target, relation });
export const keyOf = (row) => row && JSON.stringify(topicOf(row));
export const changeOf = (row, verdict) => ({ ...topicOf(row), previous: row.verdict, verdict });

export const isOnWords = (row) => ["words", "modifier"].includes(row.subject);
export const isAlone = (row) => row.subject === "no_match";
// Of a row that has one end only.
export const sideOf = (row) => (row.source ? "source" : "target");
export const sharesEnd = (row, other) => SIDES.some((side) => row[side] && row[side] === other[side]);

export const CLOSE_MATCH = "http://www.w3.org/2004/02/skos/core#closeMatch";
