import { expect, test } from 'vitest';
import { zoneNamed, zonesLike } from '../../src/rules/zones.ts';

test('zones are found as people type them', () => {
  expect(zoneNamed(' america/new york')).toBe('America/New_York');
  expect(zoneNamed('Mars/Olympus')).toBeNull();
  expect(zonesLike('new y')).toEqual(['America/New_York']);
  expect(zonesLike('Kolkata')).toEqual([zoneNamed('Asia/Kolkata')]);
});
