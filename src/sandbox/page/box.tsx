import Combobox from '@github/combobox-nav';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Completion } from '../web/protocol.ts';
import { ask, SceneContext } from './connection.ts';

/** The box for chat and slash commands, with its completions. */
export function Box({ line, setLine }: { line: string; setLine(line: string): void }) {
  const { me, type } = useContext(SceneContext);
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [completions, setCompletions] = useState<Completion[]>([]);
  const [problem, setProblem] = useState('');
  const isOpen = completions.length > 0;
  const [sent, setSent] = useState('');
  const [, number] = /^(?:\/guess )?(\d+)$/.exec(line || sent) ?? [];

  useEffect(() => {
    const show = (found: Completion[]) => input.current?.value === line && setCompletions(found);
    if (line.startsWith('/')) ask('complete', line).then(show, () => {});
    else show([]);
  }, [line]);

  useLayoutEffect(() => {
    if (!input.current || !list.current) return undefined;
    const combobox = new Combobox(input.current, list.current);
    if (isOpen) combobox.start();
    return () => combobox.destroy();
  }, [isOpen]);

  function send(event: SubmitEvent): void {
    event.preventDefault();
    if (line.trim() === '') return;
    setSent(line);
    setLine('');
    setProblem('');
    ask('send', line.trim()).catch((words: string) => {
      setLine(line);
      setProblem(words);
    });
  }

  return (
    <form class="box" onSubmit={send} onKeyDown={({ key }) => key === 'Escape' && setCompletions([])}>
      <div ref={list} role="listbox" aria-label="Completions" hidden={!isOpen}>
        {completions.map((one) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the combobox turns its keys into clicks.
          <div role="option" key={one.line} tabIndex={-1} onClick={() => type(one.line)}>
            <b>{one.label}</b> <small>{one.description}</small>
          </div>
        ))}
      </div>
      {problem && <p role="alert">{problem}</p>}
      {number && (
        <small>
          To guess in your own game, type <code>/guess n {number}</code>. Chat plays a race or a game channel.
        </small>
      )}
      <input
        ref={input}
        id="box"
        value={line}
        onInput={({ currentTarget }) => setLine(currentTarget.value)}
        aria-label="Message or command"
        placeholder={`Type / for commands, as ${me.name}`}
        maxLength={2000}
        autocomplete="off"
        autocapitalize="off"
      />
      <button type="submit" class="primary">
        Send
      </button>
    </form>
  );
}
