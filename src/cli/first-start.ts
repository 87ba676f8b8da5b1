import { read } from 'read';
import { createRest } from '../discord/connection/client.ts';
import { PORTAL } from '../discord/connection/errors.ts';
import { fetchGateway, retryingQuickly } from '../discord/connection/login.ts';
import { OperatorError } from '../errors.ts';
import { saveToken } from './env-file.ts';
import { cleanToken, isTokenShaped } from './settings.ts';

const GUIDE = `guess-bot needs a Discord bot token. To get one:
  1. Open ${PORTAL} and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. If people are to guess by typing numbers in chat, also turn on Message Content Intent there.
Paste it below, where it stays hidden. Or press Enter alone to try the bot in your browser, which needs no token.
`;

/** Takes a token, checks it with Discord and saves it. Null asks for the sandbox instead. */
export async function askForToken(apiUrl?: string): Promise<string | null> {
  console.log(GUIDE);
  const pasted = await read({ prompt: 'Token:', silent: true }).catch(() => {
    throw new OperatorError('\nNo token was given: start again when you have one.');
  });
  const token = cleanToken(pasted);
  console.log();
  if (token === '') return null;
  if (!isTokenShaped(token))
    throw new OperatorError('That is not a token: start again, and paste the token alone.');
  const rest = createRest({ token, apiUrl });
  await retryingQuickly(() => fetchGateway(rest));
  await saveToken(token);
  console.log('The token works, and is saved in .env.');
  return token;
}
