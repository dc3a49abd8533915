import { createHash } from 'node:crypto';
import { type Route, send } from '../http/route.ts';
import script from './browser/main.ts?bundle';
import shell from './shell.html?raw';
import baseStyle from './styles/base.css?raw';
import chartStyle from './styles/chart.css?raw';
import listStyle from './styles/list.css?raw';
import rowStyle from './styles/rows.css?raw';
import runStyle from './styles/run.css?raw';

/** Nothing loads from elsewhere, and the browser refuses to turn any string into markup. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** The pages are one shell that holds no data. Its script reads the run API with the visitor's token. */
export function pageRoutes(): Route[] {
  const style = [baseStyle, rowStyle, runStyle, chartStyle, listStyle].join('\n');
  const version = createHash('sha256').update(script).update(style).digest('hex').slice(0, 12);
  // Addresses are relative, so that a proxy may serve all this below a path.
  const page = (path: string, root: string) =>
    fixed(path, 'text/html', shell.replaceAll('__root__', root).replaceAll('__version__', version), 'no-cache');
  const asset = (path: string, mediaType: string, body: string) => fixed(path, mediaType, body, 'max-age=86400');
  const redirect = (path: string, location: string): Route => ({
    method: 'GET',
    path,
    handle: ({ response }) => void response.writeHead(302, { location }).end(),
  });
  return [
    redirect('/', 'runs'),
    redirect('/runs/', '../runs'),
    page('/runs', '.'),
    page('/runs/:id', '..'),
    page('/usage', '.'),
    asset('/assets/page.js', 'text/javascript', script),
    asset('/assets/page.css', 'text/css', style),
  ];
}

const fixed = (path: string, mediaType: string, body: string, caching: string): Route => ({
  method: 'GET',
  path,
  handle({ response }) {
    response.setHeader('content-security-policy', POLICY);
    response.setHeader('referrer-policy', 'no-referrer');
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('cache-control', caching);
    send(response, 200, `${mediaType}; charset=utf-8`, body);
  },
});
