// The dialog that downloads the alignment.

import { getFile } from "./api.js";
import { allSaved } from "./deciding.js";
import { byId, counted, fill, h, number } from "./dom.js";

const FORMATS = {
  ".rdf": "Alignment format",
  ".xml": "Alignment format",
  ".sssom.tsv": "SSSOM",
  ".ttl": "OWL axioms in Turtle",
  ".owl": "OWL axioms in RDF/XML",
  ".json": "JSON",
  ".csv": "Table",
};

let lastAddress;

// A plain link would fail out of sight, among the browser's downloads.
async function download(path, name) {
  fill(byId("export-note"));
  try {
    await allSaved();
    const content = await getFile(path);
    URL.revokeObjectURL(lastAddress);
    lastAddress = URL.createObjectURL(content);
    h("a", { href: lastAddress, download: name }).click();
  } catch (error) {
    fill(byId("export-note"), `Not exported. ${error.message}`);
  }
}

// `undecided` counts the correspondences that she has not reviewed.
export function openExport({ names, formats, mapped }, undecided) {
  const item = (extension) => {
    const path = `export/${extension.slice(1)}`;
    const onclick = (event) => {
      event.preventDefault();
      download(path, names.join("-") + extension);
    };
    return h("li", {}, h("a", { href: `api/${path}`, onclick }, FORMATS[extension] ?? extension, h("span", { class: "iri" }, extension)));
  };
  fill(byId("export-size"), `It has ${counted(mapped, "correspondence")}${undecided ? `, ${number(undecided)} of them not yet reviewed` : ""}.`);
  fill(byId("formats"), formats.map(item));
  fill(byId("export-note"));
  byId("export-dialog").showModal();
}
