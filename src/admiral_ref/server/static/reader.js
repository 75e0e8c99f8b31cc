// The battle's report, in a tab of its own. A link cannot bear a seat's token, so this fetches it.

import { fetchReport, fetchWords } from "./link.js";

const language = encodeURIComponent(new URLSearchParams(location.search).get("lang") ?? "");
try {
  const report = new DOMParser().parseFromString(await fetchReport(language), "text/html");
  // Its own copy of the script may not run here, and its own policy would bar ours.
  for (const each of report.querySelectorAll("script, meta[http-equiv]")) each.remove();
  document.documentElement.replaceWith(report.documentElement);
  await import("./report.js");
} catch {
  document.body.textContent = (await fetchWords(language)).words.no_report;
}
