import { fileUrl } from '@/domain/files/attachments';
import type { Client } from './client';
import { newFoundation } from './foundation';
import { png } from './pictures';

export const img = (id: string) => `<img src="${fileUrl(id)}" alt="">`;

/** A foundation with an editor and one category. */
export async function newWebsite() {
  const foundation = await newFoundation();
  const editor = await foundation.hire('editor', ['网站编辑']);
  const addCategory = async (code: string, more = {}) =>
    (await editor.call('CmsCategory/Create', { displayName: `栏目${code}`, code, ...more })).id as string;
  const categoryId = await addCategory('news');
  const write = (more = {}) =>
    editor.call('CmsContent/Create', { title: '文章', categoryId, content: '<p>正文</p>', ...more });
  const base = `/api/public/${foundation.tenancyName}`;
  return {
    ...foundation,
    editor,
    categoryId,
    addCategory,
    write,
    publish: async (more = {}) => editor.call('CmsContent/Publish', await write(more)),
    upload: async (name = 'a.png', content?: string | Buffer, who: Client = editor) =>
      (await who.upload('Attachment/UploadToTemp', { [name]: content ?? (await png()) })).items[0].id as string,
    /** As the website's visitor. */
    get: (path: string, headers = {}) => foundation.visitor.with(headers).send(`${base}/${path}`, {}, undefined, 'GET'),
    read: async (path: string) =>
      (await (await foundation.visitor.send(`${base}/${path}`, {}, undefined, 'GET')).json()).result,
    praise: (id: string) => foundation.visitor.call(`${base}/articles/${id}/praise`),
  };
}
