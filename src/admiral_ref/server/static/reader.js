// The battle's report, in a tab of its own. A link cannot bear a seat's token, so this fetches it.

import { fetchReport, fetchWords } from "./link.js";

const language = encodeURIComponent(new URLSearchParams(location.search).get("lang") ?? "");
try {
  const report = new DOMParser().parseFromString(await fetchReport(language), "text/html");
  document.documentElement.replaceWith(report.documentElement);
} catch {
  document.body.textContent = (await fetchWords(language)).words.no_report;
}
