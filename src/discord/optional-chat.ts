import { IntentIsOff, type OperatorError } from '../errors.ts';
import { type Bot, type BotOptions, startBot } from './bot.ts';

/** As `startBot`, but if Discord withdraws the Message Content Intent, it logs in again without typed guesses. */
export function startBotWithOptionalChat(options: BotOptions): Bot {
  let isStopped = false;
  let replacing: Promise<void> | undefined;

  async function replace(): Promise<void> {
    options.log.warn(
      'Discord has withdrawn the Message Content Intent, so the bot goes on without typed guesses',
    );
    await bot.stop();
    if (!isStopped) bot = startBot({ ...options, typedGuesses: false, gateway: undefined });
  }

  function onFault(fault: OperatorError): void {
    if (fault instanceof IntentIsOff) replacing ??= replace();
    else options.onFault(fault);
  }

  let bot = startBot({ ...options, onFault });
  return {
    ready: bot.ready.catch((error: unknown) => replacing?.then(() => bot.ready) ?? Promise.reject(error)),
    isConnected: () => bot.isConnected(),
    hasCommands: () => bot.hasCommands(),
    countServers: () => bot.countServers(),
    isShedding: () => bot.isShedding(),
    catchUp: () => bot.catchUp(),
    async stop() {
      isStopped = true;
      await replacing;
      await bot.stop();
    },
  };
}
