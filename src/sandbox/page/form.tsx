import type { APILabelComponent, APISelectMenuComponent } from 'discord.js';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { OpenedForm } from '../web/protocol.ts';
import { ask, SceneContext } from './connection.ts';
import { entriesOf } from './message.tsx';

const TEXT_INPUT = 4;

function Control({ part }: { part: APILabelComponent['component'] }) {
  const scene = useContext(SceneContext);
  const common = {
    id: part.custom_id,
    name: part.custom_id,
    required: !('required' in part) || part.required,
  };
  if (part.type === TEXT_INPUT)
    return <input {...common} defaultValue={part.value} maxLength={part.max_length} autocomplete="off" />;
  const menu = part as APISelectMenuComponent;
  const isMultiple = (menu.max_values ?? 1) > 1;
  return (
    <select {...common} multiple={isMultiple}>
      {!isMultiple && <option value="">{common.required ? 'Choose one' : 'None'}</option>}
      {entriesOf(menu, scene).map(({ id, name, isChosen }) => (
        // Set once, so that a message which arrives meanwhile undoes no choice.
        <option key={id} value={id} {...{ defaultSelected: isChosen }}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Form({ form, onClose }: { form: OpenedForm; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [problem, setProblem] = useState('');
  const parts = form.components as APILabelComponent[];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    const answers = parts.map(({ component: { custom_id: name } }) => [name, data.getAll(name).join()]);
    ask('submit', form, Object.fromEntries(answers)).then(close, setProblem);
  }

  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby="form-title">
      <form onSubmit={submit}>
        <h2 id="form-title">{form.title}</h2>
        {parts.map(({ label, description, component }) => (
          <label key={component.custom_id} for={component.custom_id}>
            <b>{label}</b> <small>{description}</small>
            <Control part={component} />
          </label>
        ))}
        {problem && <p role="alert">{problem}</p>}
        <div class="row">
          <button type="button" class="secondary" onClick={close}>
            Cancel
          </button>
          <button type="submit" class="primary">
            Submit
          </button>
        </div>
      </form>
    </dialog>
  );
}
