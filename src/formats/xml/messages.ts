import { Reporter } from "../convert/report.ts";

export const XML_MESSAGES = {
  "xml-cut-off": "the file ends before the document does. It may have been cut off, or a tag or quote is not closed.",
  "xml-unclosed": '<{name}> from line {line} is still open at "{found}". Close it first.',
  "xml-malformed": 'this is not well-formed XML, at "{found}". Check the quotes, spaces and brackets here.',
  "xml-repeated-attribute": 'the attribute "{name}" is given twice. Keep one of them.',
  "xml-after-end": '"{found}" follows the end of the document. Move it inside the outermost element, or delete it.',
  "xml-too-deep": "the elements are nested deeper than the limit of {limit}.",
  "xml-external-entity": "&{name}; stands for another file, and those are never read. Put its text here instead.",
  "xml-entity-markup": "&{name}; stands for elements, and only entities of plain text are read. Write it out.",
  "xml-entity-too-large": "&{name}; refers to itself, or expands past the limit of {limit} characters. Write it out.",
} as const;

/** XML is either read or refused, so this collects no warnings. */
export const xmlReport: Reporter<keyof typeof XML_MESSAGES> = new Reporter(XML_MESSAGES, []);
