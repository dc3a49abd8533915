// What judges a fix. The agent never sees these, and they ask for more than its issue shows.
export const CHECKS = {
  'ms@2.1.1': (ms, assert) => {
    const cases = { '-10.5h': -37800000, '-100.25s': -100250, '-1.5h': -5400000, '-.5h': -1800000, '10.5h': 37800000 };
    for (const [text, expected] of Object.entries(cases)) assert.equal(ms(text), expected);
    for (const text of ['--1h', '1.2.3h', 'h']) assert.equal(ms(text), undefined);
  },
  'semver@7.7.0': ({ inc }, assert) => {
    assert.equal(inc('1.0.0', 'prepatch', 'canary.661.2207bf'), '1.0.1-canary.661.2207bf.0');
    assert.equal(inc('1.0.0', 'preminor', '1a'), '1.1.0-1a.0');
    assert.equal(inc('1.0.0', 'prerelease', 'beta'), '1.0.1-beta.0');
    for (const identifier of ['a b', 'a/b', '01']) assert.equal(inc('1.0.0', 'prepatch', identifier), null);
  },
  'yocto-queue@1.2.0': (Queue, assert) => {
    const queue = new Queue();
    const values = [undefined, null, 0, undefined];
    for (const value of values) queue.enqueue(value);
    assert.deepEqual([...queue.drain()], values);
    assert.deepEqual([queue.size, [...queue.drain()]], [0, []]);
  },
  'strip-json-comments@3.0.0': (strip, assert) => {
    for (let backslashes = 0; backslashes < 4; backslashes++) {
      for (const rest of ['" // b', '" /* b */', '']) {
        const json = JSON.stringify({ a: '\\'.repeat(backslashes) + rest });
        assert.equal(strip(`${json}// gone`), `${json}       `);
      }
    }
  },
};
