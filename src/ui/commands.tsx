import { Button, type ButtonProps } from '@chakra-ui/react';
import { useMachine } from '@xstate/react';
import { Suspense, type ReactNode } from 'react';
import type { Offering } from '@/machines/lifecycle';
import { commandMachine } from '@/machines/screens/command';
import { RunningCommand } from './modal';
import { QuietButton } from './page';

interface Command<Input> {
  /** What the open dialog is about. */
  asked?: Input;
  isSending: boolean;
  ask: (input: Input) => void;
  /** For a command that asks no question. */
  run: (request: () => unknown) => void;
  close: () => void;
  /** Has this actor run the dialog. `refusal` says why its command has become impossible. */
  around: (dialog: ReactNode, refusal?: string) => ReactNode;
}

/** One actor for a group of buttons and whichever of their dialogs is open. */
export function useCommand<Input>(): Command<Input> {
  const [state, send, actor] = useMachine(commandMachine);
  return {
    asked: state.context.input as Input | undefined,
    isSending: state.matches('sending'),
    ask: (input) => send({ type: 'Ask', input }),
    run: (request) => send({ type: 'Send', isReady: true, request }),
    close: () => send({ type: 'Close' }),
    around: (dialog, refusal) => <RunningCommand value={{ actor, refusal }}>{dialog}</RunningCommand>,
  };
}

/** Sends a request that needs no question, and spins until it is answered. The client shows a refusal. */
export function RequestButton({
  main,
  request,
  ...look
}: ButtonProps & { main?: boolean; request: () => unknown }): ReactNode {
  const { isSending, run } = useCommand();
  const Look = main ? Button : QuietButton;
  return <Look {...look} loading={isSending} onClick={() => run(request)} />;
}

/** An event's button: a dialog to open, or a request to send at once. */
export type Offer = ButtonProps & { main?: boolean } & (
    { dialog: (close: () => void) => ReactNode; request?: never } | { request: () => unknown; dialog?: never }
  );

interface CommandsProps<Subject, Type extends string> extends ButtonProps {
  life: Offering<Subject, Type>;
  of: NoInfer<Subject>;
  /** The events that this screen has for this person, in the order of their buttons. */
  offers: Partial<Record<NoInfer<Type>, Offer | false>>;
}

/** A button for each offered event that the lifecycle takes now. If the record moves under an open dialog, that says why not. */
export function Commands<Subject, Type extends string>(props: CommandsProps<Subject, Type>): ReactNode {
  const { life, of, offers, ...look } = props;
  const { asked, isSending, ask, run, close, around } = useCommand<Type>();
  const possible = (Object.entries(offers) as [Type, Offer | false][]).flatMap(([type, offer]) =>
    offer && life.moves(of, type) ? [{ type, offer }] : [],
  );
  const open: Offer | false | undefined = asked && offers[asked];
  const refusal = asked && !life.moves(of, asked) ? `这条记录${life.whyNot(of, asked)}` : undefined;
  const busy = isSending && !asked && (possible.length > 1 ? { disabled: true } : { loading: true });
  return (
    <>
      {possible.map(({ type, offer: { main, dialog, request, children, ...own } }) => {
        const Look = main ? Button : QuietButton;
        return (
          <Look key={type} {...look} {...own} {...busy} onClick={() => (dialog ? ask(type) : run(request))}>
            {children ?? life.verbOf(type)}
          </Look>
        );
      })}
      {open && around(<Suspense>{open.dialog?.(close)}</Suspense>, refusal)}
    </>
  );
}
