// A card of rows that bear on the current one, such as its rivals, each with its buttons.

import { openAdding } from "./add.js";
import { withCurrent } from "./current.js";
import { decide } from "./deciding.js";
import { card, folded, h, link, onceButton } from "./dom.js";
import { inspect } from "./list.js";
import { breakable, mark, measure, title } from "./rows.js";
import { isOnWords } from "./topics.js";

// With `side`, each row is named by that side's entity alone.
export function relatedCard(id, name, rows, side) {
  const button = (row, text, style, sign, onclick, disabled = false) =>
    onceButton(style, { title: text, "aria-label": `${text} ${title(row)}`, disabled, onclick }, sign);
  const verdictButton = (row, text, verdict, style, sign) =>
    button(row, text, style, sign, () => withCurrent(() => decide(row, verdict)), row.verdict === verdict);
  const item = (row) =>
    h(
      "li",
      {},
      mark(row),
      h(
        "span",
        { class: "what" },
        link(breakable(row.labels[side] ?? title(row)), () => inspect(row)),
        row.taken_by?.length && h("small", { class: "muted" }, `has the partner ${row.taken_by.join(", ")}`),
      ),
      measure(row),
      h(
        "span",
        { class: "actions" },
        !isOnWords(row) && button(row, "Relate or comment:", "", "…", () => openAdding(row)),
        verdictButton(row, "Accept", "accepted", "accept", "✓"),
        verdictButton(row, "Reject", "rejected", "reject", "✕"),
      ),
    );
  return card(name, h("ul", { id, class: "related" }, rows.length ? folded(rows, item, 8) : h("li", { class: "muted" }, "None.")));
}
