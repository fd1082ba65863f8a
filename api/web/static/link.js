// Links that stand for what a form holds: #curve=...&twist=..., or #family=...&t=...

export const linkTo = (fields) => `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`.replaceAll("+", "%20");

// A form encoder writes a space as +, never as %20, and escapes all else that a curve needs.
const isFormEncoded = (pair) => /^\w+=[\w*.%+-]*$/.test(pair) && pair.includes("%") && !pair.includes("%20");

/** The fields of a link. In a formula typed straight into it, + is a plus sign. */
export const fieldsOf = (link) =>
  new URLSearchParams(link.slice(1).replace(/\b(?:curve|family|sections)=[^&]*/g, (pair) => (isFormEncoded(pair) ? pair : pair.replaceAll("+", "%2B"))));
