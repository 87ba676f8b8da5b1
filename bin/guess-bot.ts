#!/usr/bin/env node
import manifest from '../package.json' with { type: 'json' };
import { EXIT_CONFIG } from '../src/errors.ts';

// An older Node would start, and then fail in the middle of a game. Nothing else is loaded before this check.
const needed = manifest.engines.node.replace('>=', '');
if (process.versions.node.localeCompare(needed, 'en', { numeric: true }) < 0) {
  console.error(
    `guess-bot needs Node ${needed} or later, but this is Node ${process.versions.node}: install a newer one from https://nodejs.org.`,
  );
  process.exit(EXIT_CONFIG);
}

void import('./main.ts');
