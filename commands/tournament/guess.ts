import type { Action } from '../../src/discord/interactions/command.ts';
import {
  guessInTournament,
  leaveTournament,
  previewEntry,
  tapInTournament,
} from '../../src/engine/tournaments/entering.ts';
import { isExit, parseWhole } from '../../src/rules/input/guess.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { actionId } from '../../src/views/buttons.ts';
import { guessModal } from '../../src/views/guess-modal.ts';
import { entryMessage } from '../../src/views/tournaments/entry.ts';
import { gameReply } from '../game-reply.ts';
import { ifQuick } from '../modal.ts';

export const enter: Action<'enter'> = {
  opensForm: true,
  async run({ services, actor, t }, id) {
    const found = await ifQuick(previewEntry(services, actor, id));
    if (isRefusal(found)) return found;
    if (found && (found.kind === 'knockout' || found.position.status !== 'playing'))
      return entryMessage(t, found);
    const range = found && (found.tournament.open ?? found.position.progress?.open ?? found.tournament.setup);
    return { modal: guessModal(t, actionId('entered', id), range, 'tournament') };
  },
};

export const entered: Action<'entered'> = {
  async run(call, id) {
    const { services, actor } = call;
    const { typed } = call.interaction;
    const outcome = isExit(typed)
      ? leaveTournament(services, actor, id)
      : guessInTournament(services, actor, id, parseWhole(typed));
    return gameReply(call, await outcome);
  },
};

export const replace: Action<'replace'> = {
  run: async (call, id, guess) =>
    gameReply(call, await guessInTournament(call.services, call.actor, id, parseWhole(guess), true)),
};

export const tap: Action<'tap'> = {
  run: async (call, id, round, number) =>
    gameReply(
      call,
      await tapInTournament(call.services, call.actor, { id, round: Number(round) }, Number(number)),
    ),
};
