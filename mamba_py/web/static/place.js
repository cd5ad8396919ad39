// Where the curator is: a view, its filter and search, a position, and the topic in the details.
// The address holds it, so Back, a reload and a bookmark all lead there.

import { topicOf } from "./topics.js";

// `shows` are the choices of the filter, with the usual one first.
export const VIEWS = {
  pairs: {
    shows: { open: "To review", mapped: "Mapped", unmapped: "Not mapped", all: "All" },
    measure: "Confidence",
    order: ", least certain first",
    empty: "No correspondence is left here.",
  },
  words: { shows: { all: "All" }, order: ", least sure first", empty: "No correspondence rests on two different words." },
  decisions: { shows: { all: "All" }, empty: "Nothing has been decided yet." },
  unmatched: {
    shows: { open: "To review", source: "Source", target: "Target", all: "All" },
    order: ", most alike first",
    empty: "Every entity has a partner or a decision.",
  },
};
const SUBJECTS = ["entities", "words", "modifier", "no_match"];

export const usualShow = (view) => Object.keys(VIEWS[view].shows)[0];

export function readPlace() {
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const view = Object.hasOwn(VIEWS, given.view) ? given.view : "pairs";
  return {
    view,
    show: Object.hasOwn(VIEWS[view].shows, given.show) ? given.show : usualShow(view),
    search: given.search ?? "",
    at: Number.isSafeInteger(Number(given.at)) ? Number(given.at) : 0,
    topic: SUBJECTS.includes(given.subject) ? topicOf({ source: "", target: "", ...given }) : undefined,
  };
}

export const queryOf = ({ topic, ...rest }) => ({ ...rest, ...topic });

// Back returns from a jump. It does not retrace each move to the next row, or each letter typed.
export function writePlace(place, isJump) {
  const address = `#${new URLSearchParams(queryOf(place))}`;
  if (address !== location.hash) history[isJump ? "pushState" : "replaceState"](null, "", address);
}
