import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { freePort } from './ports';

const refusal = (responseCode: number, text: string) => Object.assign(new Error(text), { responseCode });

/** A real SMTP server on loopback. Like QQ's, it wants a sign-in and the account's own address. `settings` is what Smtp/UpdateSettings takes. */
export async function startMailbox() {
  const received: (ParsedMail & { recipient: string })[] = [];
  const mailbox = { isDown: false, hangsUp: false, refused: 0, connections: 0 };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onConnect: (_session, done) => (mailbox.connections++, done()),
    onAuth: ({ password }, _session, done) =>
      password === 'mail-secret' ? done(null, { user: 'office' }) : done(new Error('wrong password')),
    onMailFrom({ address }, _session, done) {
      if (mailbox.isDown) return done(refusal(451, `down, refusal ${++mailbox.refused}`));
      done(
        address === 'office@example.org'
          ? undefined
          : refusal(501, 'mail from address must be same as authorization user'),
      );
    },
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith('gone') ? refusal(550, 'Mailbox not found') : undefined),
    onData: (stream, { envelope }, done) =>
      void simpleParser(stream).then((mail) => {
        received.push({ ...mail, recipient: envelope.rcptTo[0]!.address });
        if (!mailbox.hangsUp) return done();
        for (const connection of server.connections) connection.close();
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
