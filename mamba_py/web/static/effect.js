// The correspondences that a decision adds and removes, or would.

import { counted, folded, h, link, muted } from "./dom.js";
import { title } from "./rows.js";

// Without `inspect`, the rows lead nowhere.
export function changeList({ added, removed }, inspect) {
  const item = (kind, sign) => (row) => {
    const text = `${sign} ${title(row)}`;
    return h("li", { class: kind }, inspect ? link(text, () => inspect(row)) : text);
  };
  return h("ul", { class: "changes" }, folded(added, item("added", "+")), folded(removed, item("removed", "−")));
}

function whyItStays({ verdict, matching }) {
  if (verdict === "accepted") return "you accepted it";
  return matching.length ? `“${matching[0]}” would match “${matching[1]}”` : "evidence other than its labels supports it";
}

export function foreseenEffect(verb, { added, removed, staying }, inspect) {
  const parts = [
    added.length && `add ${counted(added.length, "correspondence")}`,
    removed.length && `remove ${counted(removed.length, "correspondence")}`,
  ].filter(Boolean);
  const stays = (row) => h("li", {}, `${title(row)} `, muted(`would stay, as ${whyItStays(row)}.`));
  return [
    h("p", {}, `${verb} this would ${parts.join(" and ") || "change nothing in the alignment"}.`),
    changeList({ added, removed }, inspect),
    h("ul", { class: "staying" }, folded(staying, stays)),
  ];
}
