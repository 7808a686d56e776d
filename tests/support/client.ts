import { request, type IncomingHttpHeaders } from 'node:http';

export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly error: any,
  ) {
    super(`${status} ${error?.details}`);
  }
}

function methodOf(action: string) {
  if (/^(Get|(Batch)?Download|Lookup|Check)/.test(action)) return 'GET';
  if (action.startsWith('Update')) return 'PUT';
  return action.startsWith('Del') ? 'DELETE' : 'POST';
}

/** Calls the API as a script would, knowing only the wire contract. */
export class Client {
  constructor(
    readonly url: string,
    readonly token?: string,
    readonly id = 0,
    readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Client(this.url, this.token, this.id, { ...this.headers, ...headers });
  }

  #requestOf(name: string, input: any, method: string, form?: FormData) {
    const address = new URL(name.startsWith('/') ? name : `/api/services/app/${name}`, this.url);
    const inQuery = form !== undefined || method === 'GET' || method === 'DELETE';
    for (const [key, value] of inQuery ? Object.entries<any>(input) : []) {
      for (const item of [value].flat()) if (item !== undefined) address.searchParams.append(key, String(item));
    }
    const headers = {
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...(!inQuery && { 'content-type': 'application/json' }),
      ...this.headers,
    };
    return { address, headers, json: inQuery ? undefined : JSON.stringify(input) };
  }

  /** `name` is `Service/Action`, or a whole path. */
  send(name: string, input: any = {}, form?: FormData, method = methodOf(name.split('/').at(-1)!)) {
    const { address, headers, json } = this.#requestOf(name, input, method, form);
    return fetch(address, { method, headers, body: json ?? form });
  }

  /** For the suites that make tens of thousands of calls, where `fetch` would cost a third as much as the server. */
  sendLightly(name: string, input: any, method: string) {
    const { address, headers, json } = this.#requestOf(name, input, method);
    return new Promise<{ status: number; headers: IncomingHttpHeaders; bytes: Buffer }>((resolve, reject) => {
      request(address, { method, headers }, (reply) => {
        const parts: Buffer[] = [];
        reply.on('data', (part) => parts.push(part)).on('error', reject);
        reply.on('end', () =>
          resolve({ status: reply.statusCode!, headers: reply.headers, bytes: Buffer.concat(parts) }),
        );
      })
        .on('error', reject)
        .end(json);
    });
  }

  async call(name: string, input?: any, form?: FormData, method?: string): Promise<any> {
    const response = await this.send(name, input, form, method);
    const { result, error } = await response.json();
    if (response.status !== 200) throw new Refused(response.status, error);
    return result;
  }

  upload(name: string, files: Record<string, string | Uint8Array>, query = {}) {
    const form = new FormData();
    for (const [fileName, content] of Object.entries(files))
      form.append('file', new Blob([content as BlobPart]), fileName);
    return this.call(name, query, form);
  }

  async download(name: string, input?: any) {
    const response = await this.send(name, input);
    if (response.status !== 200) throw new Refused(response.status, (await response.json()).error);
    return Buffer.from(await response.arrayBuffer());
  }

  async signIn(userName: string, password: string) {
    const { accessToken, userId } = await this.call('/api/TokenAuth/Authenticate', {
      userNameOrEmailAddress: userName,
      password,
    });
    return new Client(this.url, accessToken, userId, this.headers);
  }
}
