import { type Action, show } from '../../src/discord/interactions/command.ts';
import { guessInTournament, leaveTournament, previewEntry } from '../../src/engine/tournaments/entering.ts';
import { isExit, parseWhole } from '../../src/rules/parse.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { actionId } from '../../src/views/buttons.ts';
import { guessModal } from '../../src/views/guess-modal.ts';
import { entryMessage } from '../../src/views/tournaments/entry.ts';
import { ifQuick } from '../modal.ts';

export const enter: Action<'enter'> = {
  opensForm: true,
  async run({ services, actor, t }, id) {
    const found = await ifQuick(previewEntry(services, actor, id));
    if (isRefusal(found)) return found;
    if (found && found.position.status !== 'playing') return entryMessage(t, found);
    const range = found && (found.tournament.open ?? found.position.progress?.open ?? found.tournament.setup);
    return { modal: guessModal(t, actionId('entered', id), range, 'tournament') };
  },
};

export const entered: Action<'entered'> = {
  async run(call, id) {
    const { interaction, services, actor, t } = call;
    const text = call.interaction.typed;
    const outcome = isExit(text)
      ? leaveTournament(services, actor, id)
      : guessInTournament(services, actor, id, parseWhole(text));
    return show(await outcome, (entry) => {
      const message = entryMessage(t, entry);
      // The channel's card is everyone's; only a player's own private card is redrawn.
      return message.private && interaction.message?.isPrivate ? { update: message } : message;
    });
  },
};
