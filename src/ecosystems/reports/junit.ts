import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { TestResult } from './types.ts';

export interface JUnitCase extends TestResult {
  className: string;
}

/** Captured output is most of a report, and may hold characters that XML forbids. */
const CAPTURED = /<(system-out|system-err)>[\s\S]*?<\/\1>/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: runners copy them from messages, and XML forbids them
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f]|&#(?:x0*[0-8bcef]|x0*1[\da-f]|0*(?:[0-8]|1[124-9]|2\d|3[01]));/gi;

const elementsIn = ({ children }: { children: readonly unknown[] }) =>
  children.filter((child) => child instanceof XmlElement);

/** Throws for a report that is cut or malformed. */
export function readJUnit(xml: string): JUnitCase[] {
  const cases: JUnitCase[] = [];
  const pending = elementsIn(parseXml(xml.replace(CAPTURED, '').replace(FORBIDDEN, ''))).map((element) => ({
    element,
    suite: {} as XmlElement['attributes'],
  }));
  for (const { element, suite } of pending) {
    if (element.name === 'testcase') cases.push(caseOf(element, suite));
    else for (const child of elementsIn(element)) pending.push({ element: child, suite: element.attributes });
  }
  return cases;
}

function caseOf(element: XmlElement, suite: XmlElement['attributes']): JUnitCase {
  const {
    name = '',
    classname: className = suite.name ?? '',
    file = suite.file ?? suite.filepath,
  } = element.attributes;
  const child = (...names: string[]) => elementsIn(element).find((each) => names.includes(each.name));
  const failure = child('failure', 'error');
  if (!failure) return { className, file, name, status: child('skipped') ? 'skipped' : 'passed' };
  return { className, file, name, status: 'failed', message: failure.text.trim() || failure.attributes.message };
}
