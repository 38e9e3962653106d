const HEAD = '<head><title>A page</title></head>';
const TEXT = '<h1>Kettle</h1><p>We launch the kettle.</p>';
const document = (body, html = '<html lang="en">') => `<!doctype html>${html}${HEAD}${body}</html>`;

/** Pages, each with the element on which Pagefind's attribute takes it out. */
export const SEARCH_PAGES = {
  plain: [document(`<body class="a">${TEXT}</body>`), 'body'],
  'upper case': [document(`<BODY\nclass=a>${TEXT}</BODY>`), 'body'],
  'a body in a script': [
    document(`<script>'<body>'</script><!-- <body> --><body>${TEXT}</body><script>1<2</script>`),
    'body',
  ],
  'its own value': [document(`<body id=a data-pagefind-ignore='index' class="b">${TEXT}</body>`), 'body'],
  'its own bare attribute': [document(`<body data-pagefind-ignore>${TEXT}</body>`), 'body'],
  'its own empty attribute': [document(`<body data-pagefind-ignore="" id=a>${TEXT}</body>`), 'body'],
  'ignored already': [document(`<body data-pagefind-ignore=all>${TEXT}</body>`), 'body'],
  'marked content': [document(`<body><main data-pagefind-body>${TEXT}</main></body>`), 'body'],
  'a marked body': [document(`<body data-pagefind-body>${TEXT}</body>`), 'html'],
  'no body tag': [document(TEXT), 'html'],
  'content before the body': [document(`${TEXT}<body></body>`), 'html'],
  'content after the body': [document(`<body></body>${TEXT}`), 'html'],
  'neither tag': [`<!doctype html><title>A page</title>${TEXT}`, undefined],
};
