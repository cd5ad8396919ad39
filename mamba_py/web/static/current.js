// What the keys and buttons do to the current row.

import { decide } from "./deciding.js";
import { current, isUnseen } from "./list.js";
import { showHint } from "./status.js";
import { isAlone } from "./topics.js";

// Only a row that she has had time to see can be decided.
export function withCurrent(act) {
  if (!current) showHint("Nothing was done, as no row is shown yet.");
  else if (isUnseen) showHint("Nothing was done, as this row had only just appeared.");
  else act(current);
}

export const decideCurrent = (verdict) =>
  withCurrent((row) => {
    if (row.stray && verdict) showHint("This decision can only be retracted.");
    else if (isAlone(row) && !row.verdict && verdict) showHint("Choose a candidate, or press 0 if there is no match.");
    else decide(row, verdict);
  });

export const recordNoMatch = () =>
  withCurrent((row) => (isAlone(row) ? decide(row, "accepted") : showHint("Press m to say which of the two has no match.")));
