import { Button, CloseButton, Dialog, Portal, Stack, type ButtonProps, type DialogRootProps } from '@chakra-ui/react';
import { useActorRef, useSelector } from '@xstate/react';
import { createContext, Suspense, use, useState, type ReactNode } from 'react';
import type { ActorRefFrom } from 'xstate';
import { commandMachine } from '@/machines/screens/command';
import { QuietButton } from './page';
import { Notice, RefusalNotice } from './states';

interface ModalProps {
  title: string;
  /** Without it, only the footer's buttons lead on. */
  onClose?: () => void;
  /** Makes it a form, so that Enter does what the main button does. */
  onSubmit?: () => void;
  footer?: ReactNode;
  size?: DialogRootProps['size'];
  children: ReactNode;
}

/** Open for as long as it is drawn. A stray click outside does not close it, and nor does Esc once it holds typing. */
export function Modal({ title, onClose, onSubmit, footer, size = 'md', children }: ModalProps): ReactNode {
  const [holdsTyping, setHoldsTyping] = useState(false);
  return (
    <Dialog.Root
      open
      onOpenChange={onClose}
      size={size}
      closeOnInteractOutside={!footer}
      onEscapeKeyDown={(event) => footer && holdsTyping && event.preventDefault()}
    >
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px={3}>
          <Dialog.Content minW={0} my={{ base: 6, md: 16 }}>
            <form
              noValidate
              onInput={({ target }) =>
                (target as Element).matches('textarea, input:not([type=checkbox], [type=radio], [type=file])') &&
                setHoldsTyping(true)
              }
              onSubmit={(event) => {
                event.preventDefault();
                // React would carry the event through the portal to a form around the dialog.
                event.stopPropagation();
                onSubmit?.();
              }}
            >
              <Dialog.Header pe={12}>
                <Dialog.Title overflowWrap="anywhere">{title}</Dialog.Title>
              </Dialog.Header>
              <Dialog.Body>
                <Stack gap={4}>{children}</Stack>
              </Dialog.Body>
              {footer && <Dialog.Footer flexWrap="wrap">{footer}</Dialog.Footer>}
            </form>
            {onClose && (
              <Dialog.CloseTrigger asChild>
                <CloseButton size="sm" colorPalette="gray" aria-label="关闭窗口" />
              </Dialog.CloseTrigger>
            )}
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}

type DialogButtonProps = ButtonProps & { main?: boolean; dialog: (close: () => void) => ReactNode };

/** A button with the dialog that it opens. The dialog lasts only as long as the button is drawn. */
export function DialogButton({ main, dialog, ...look }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const Look = main ? Button : QuietButton;
  return (
    <>
      <Look {...look} onClick={() => setOpen(true)} />
      {isOpen && <Suspense>{dialog(() => setOpen(false))}</Suspense>}
    </>
  );
}

/** The actor of the buttons that opened a dialog. A dialog that has none starts its own, at `confirming`. */
export const RunningCommand = createContext<{ actor?: ActorRefFrom<typeof commandMachine>; refusal?: string }>({});
const ASKED = { snapshot: commandMachine.resolveState({ value: 'confirming', context: { error: null } }) };

interface ConfirmProps extends Pick<ModalProps, 'title' | 'size' | 'children'> {
  onClose: () => void;
  label: string;
  cancelLabel?: string;
  danger?: boolean;
  disabled?: boolean;
  /** Checks the dialog's own inputs first. */
  isReady?: () => boolean;
  /** Otherwise what has been sent cannot be called off, and no button pretends so. */
  isStoppable?: boolean;
  /** The action closes the dialog itself. */
  staysOpen?: boolean;
  /** If it throws, the dialog stays open with its input and shows why. */
  action: () => Promise<unknown> | void;
}

export function Confirm({
  label,
  cancelLabel = '取消',
  danger,
  disabled,
  isReady,
  isStoppable,
  staysOpen,
  action,
  children,
  ...modal
}: ConfirmProps): ReactNode {
  const own = useActorRef(commandMachine, ASKED);
  const { actor = own, refusal } = use(RunningCommand);
  const { value: step, context } = useSelector(actor, (snapshot) => snapshot);
  const isBarred = disabled || refusal !== undefined;
  const onDone = staysOpen ? undefined : modal.onClose;
  const submit = (): void =>
    actor.send({ type: 'Send', isReady: !isBarred && isReady?.() !== false, request: action, onDone });
  const footer = (
    <>
      <QuietButton disabled={step === 'sending' && !isStoppable} onClick={modal.onClose}>
        {cancelLabel}
      </QuietButton>
      <Button type="submit" loading={step === 'sending'} disabled={isBarred} colorPalette={danger ? 'red' : undefined}>
        {label}
      </Button>
    </>
  );
  return (
    <Modal {...modal} footer={footer} onSubmit={submit}>
      <RunningCommand value={{}}>{children}</RunningCommand>
      {refusal && step !== 'sending' ? (
        <Notice status="warning">{refusal}</Notice>
      ) : (
        <RefusalNotice error={context.error} />
      )}
    </Modal>
  );
}
