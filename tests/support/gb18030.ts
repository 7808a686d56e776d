import iconv from 'iconv-lite';

export const gb18030 = (text: string) => iconv.encode(text, 'gb18030');
