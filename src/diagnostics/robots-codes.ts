import { error, warning } from './wording.js';

/** Mistakes inside one robots.txt. */
export const robotsCodes = {
  'site-blocked': error(() => [
    'THE WHOLE SITE IS BLOCKED: search engines may fetch no page at all.',
    'Remove this rule, unless the site must stay out of search. To keep a preview out, use staging: true.',
  ]),
  'google-blocked': warning(() => [
    'Googlebot may fetch no page at all, which takes the site out of Google.',
    'Remove this rule. To refuse only AI training, name Google-Extended.',
  ]),
  'agent-name': warning((read: string, meant: string) => [
    `Crawlers read this name as "${read}", so the group misses whom it was meant for.`,
    `Write one crawler's name on a line of its own, such as "User-agent: ${meant}".`,
  ]),
  'invisible-character': warning(() => [
    'This line holds a no-break space or another invisible character, which crawlers take as part of its text.',
    'Type the line again with plain spaces.',
  ]),
  'agent-list': warning((first: string) => [
    `Commas make no list: Google applies this group to "${first}" alone, and others to nobody.`,
    'Give each crawler a User-agent line of its own.',
  ]),
  'agent-address': warning(() => [
    "A crawler can't be named by its address.",
    'Use the name it gives itself, such as Googlebot, or block the address on your server.',
  ]),
  'agent-wildcard': warning(() => [
    'A User-agent line takes no wildcard inside a name.',
    'Write the whole name, or * alone for every crawler.',
  ]),
  'rule-outside-group': warning(() => [
    'No User-agent line comes before this rule, so crawlers drop it.',
    'Put "User-agent: *" above it.',
  ]),
  'groups-fused': warning((earlier: string, later: string) => [
    `The group for ${earlier} has no Allow or Disallow, so it runs on and takes the rules for ${later}.`,
    `End the group for ${earlier} with its own rules, or with an empty "Disallow:".`,
  ]),
  'group-escapes': warning((agent: string, example: string) => [
    `A named group replaces the * group, so ${agent} may now fetch ${example}.`,
    'Repeat the * rules in this group, or add "Allow: /" if that is what you want.',
  ]),
  'key-misspelt': warning((key: string, meant: string) => [
    `"${key}" is misspelt, so some or all crawlers skip the line.`,
    `Write ${meant}.`,
  ]),
  'key-unknown': warning((key: string) => [
    `No major crawler knows "${key}".`,
    'Remove the line, or start it with # if it is a comment.',
  ]),
  'key-obsolete': warning((key: string, instead: string) => [
    `Crawlers no longer obey ${key} in robots.txt.`,
    `Remove each such line, and use ${instead}.`,
  ]),
  'missing-colon': warning((line: string) => [
    'The colon is missing, so some or all crawlers skip the line.',
    `Write "${line}".`,
  ]),
  'junk-line': warning(() => [
    'This line is neither a rule nor a comment.',
    'Remove it, or start it with #.',
  ]),
  'rule-is-url': warning((path: string) => [
    'A rule is compared with the path alone, so a full URL matches nothing.',
    `Write ${path}.`,
  ]),
  'rule-without-slash': warning((path: string) => [
    'Every path starts with a slash, so this rule matches nothing.',
    `Write ${path}.`,
  ]),
  'rule-with-space': warning(() => [
    'Google reads this as one path with a space or a comma in it, which no page has.',
    'Give each path a line of its own, and write a space as %20.',
  ]),
  'rule-dead': warning((winner: string, line: number) => [
    `This rule never decides: "${winner}" on line ${line} wins wherever it matches.`,
    'Remove one of the two, or make this one longer.',
  ]),
  'value-invalid': warning((key: string, example: string) => [
    `This is no valid ${key}.`,
    `Write it like this: ${key}: ${example}`,
  ]),
  'sitemap-url-relative': warning(() => [
    'A Sitemap line needs a full URL.',
    'Start it with https:// and the host.',
  ]),
  'sitemap-url-host': warning((host: string) => [
    `The host "${host}" looks mistyped.`,
    'Check its spelling, and that a slash follows it.',
  ]),
  'robots-is-html': error(() => [
    'This is an HTML page, not a robots.txt.',
    'Serve a plain text file at /robots.txt; a catch-all route may be answering in its place.',
  ]),
  'robots-is-utf16': error(() => [
    'The file is UTF-16, so crawlers ignore every rule in it.',
    'Check that you still want its rules, and save it as UTF-8.',
  ]),
  'robots-too-large': error((bytes: number) => [
    `robots.txt takes ${Math.ceil(bytes / 1024)} KiB, and crawlers stop reading at 500.`,
    'Put blocked pages in one folder so that one rule covers them, name fewer crawlers, or use noindex in place of Disallow.',
  ]),
};
