import type { REST } from 'discord.js';
import { read } from 'read';
import { createRest } from '../discord/connection/client.ts';
import { explainRequest, PORTAL } from '../discord/connection/errors.ts';
import { checkApplication, fetchApplication, fetchGateway } from '../discord/connection/login.ts';
import { retryingBriefly } from '../discord/connection/retry.ts';
import { Fault } from '../fault.ts';
import { saveSetting } from './env-file.ts';
import { findMisplacedToken } from './misplaced-token.ts';
import { cleanToken, isTokenShaped, type Settings } from './settings.ts';

const GUIDE = `guess-bot needs a Discord bot token. To get one:
  1. Open ${PORTAL} and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
Paste it below, where it stays hidden. Or press Enter alone to try the sandbox, which needs no token.
`;

const TYPING_GUIDE = `
People can always guess with buttons and /guess n. To read numbers typed in chat as well, the bot needs one switch:
at ${PORTAL}, under Bot, Privileged Gateway Intents, turn on Message Content Intent and save.
`;

/** Takes a token, checks it with Discord and saves it. Null asks for the sandbox instead. */
async function askForToken(apiUrl?: string): Promise<string | null> {
  const misplaced = await findMisplacedToken();
  if (misplaced) console.log(`No token was read: ${misplaced}\n`);
  console.log(GUIDE);
  const pasted = await read({ prompt: 'Token:', silent: true }).catch(() => {
    throw new Fault('\nNo token was given: start again when you have one.');
  });
  const token = cleanToken(pasted);
  console.log();
  if (token === '') return null;
  if (!isTokenShaped(token)) throw new Fault('That is not a token: start again, and paste the token alone.');
  const rest = createRest({ token, apiUrl });
  await retryingBriefly(() => fetchGateway(rest));
  await saveSetting('DISCORD_TOKEN', token);
  console.log('The token works, and is saved in .env.');
  return token;
}

/** Enter alone is a yes. */
async function agrees(prompt: string): Promise<boolean> {
  while (true) {
    const typed = await read({ prompt }).catch(() => {
      throw new Fault('\nStart again to run the bot. To let people guess by typing, set TYPED_GUESSES=true.');
    });
    const answer = typed.trim().toLowerCase();
    if (['', 'y', 'yes'].includes(answer)) return true;
    if (['n', 'no'].includes(answer)) return false;
    console.log('Type y for yes, or n for no.');
  }
}

/** Why the bot could not read chat now, or null if it could. */
async function obstacleToTyping(rest: REST): Promise<string | null> {
  const application = await fetchApplication(rest).catch(explainRequest);
  if (application instanceof Fault) return `The switch could not be checked. ${application.message}`;
  try {
    checkApplication({ flags: application.flags }, true);
    return null;
  } catch {
    return 'Message Content Intent is off. Turn it on in the portal, and choose Save Changes.';
  }
}

/** A yes counts only once the switch is on, since Discord would refuse the login without it. */
async function askAboutTyping(rest: REST): Promise<boolean> {
  console.log(TYPING_GUIDE);
  let isWanted = await agrees('Should people be able to guess by typing numbers in chat? [Y/n]');
  while (isWanted) {
    const obstacle = await obstacleToTyping(rest);
    if (obstacle === null) return true;
    console.log(obstacle);
    isWanted = await agrees('Press Enter to check again, or type n to go on without:');
  }
  return false;
}

/** Asks for what a first start needs, and saves it. Null asks for the sandbox instead. */
export async function firstStart(given: Settings): Promise<{ token: string; typedGuesses: boolean } | null> {
  const token = await askForToken(given.apiUrl);
  if (token === null) return null;
  if (given.typedGuesses) return { token, typedGuesses: true };
  const typedGuesses = await askAboutTyping(createRest({ token, apiUrl: given.apiUrl }));
  await saveSetting('TYPED_GUESSES', String(typedGuesses));
  console.log(
    `Typed guesses are ${typedGuesses ? 'on' : 'off'}. To change that, edit TYPED_GUESSES in .env.`,
  );
  if (typedGuesses && process.env.TYPED_GUESSES?.trim()) {
    console.log(
      'The environment sets TYPED_GUESSES too, and overrides .env: unset it before the next start.',
    );
  }
  return { token, typedGuesses };
}
