import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { freePort } from './ports';

/** A real SMTP server on loopback. `settings` is what Smtp/UpdateSettings takes. */
export async function startMailbox() {
  const received: (ParsedMail & { recipient: string })[] = [];
  const mailbox = { isDown: false, refused: 0 };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ password }, _session, done) =>
      password === 'mail-secret' ? done(null, { user: 'office' }) : done(new Error('wrong password')),
    onMailFrom: (_address, _session, done) =>
      done(mailbox.isDown ? new Error(`down, refusal ${++mailbox.refused}`) : undefined),
    onData: (stream, { envelope }, done) =>
      void simpleParser(stream).then((mail) => {
        received.push({ ...mail, recipient: envelope.rcptTo[0]!.address });
        done();
      }),
  });
  const port = await freePort();
  await new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));
  return Object.assign(mailbox, {
    settings: {
      host: '127.0.0.1',
      port,
      security: 'None',
      from: 'office@example.org',
      userName: 'office',
      password: 'mail-secret',
    },
    to: (address: string) => received.filter(({ recipient }) => recipient === address),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  });
}
