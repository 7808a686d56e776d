/** A made-up article, with the marks that WeChat's pages have: a hidden body, late pictures, and its ids in a script. */
export const articlePage = (mid: number, pictureUrl: string) => `<!DOCTYPE html><html><head>
<meta name="author" content="小编"><meta property="og:title" content="山里的&quot;图书角&quot; ${mid}">
<meta property="og:description" content="摘要"><meta property="og:image" content="${pictureUrl}">
<script>var biz = "" || "MzA=="; var mid = "${mid}" || ""; var idx = "" || "1"; var ct = "1735689600";</script>
</head><body><h1 id="activity-name">标题</h1>
<div id="js_content" style="visibility: hidden; opacity: 0;"><div><p>第一段<br>换行</p></div>
<p><img data-src="${pictureUrl}"></p><script>x()</script></div>
<div id="js_pc_qr_code">微信扫一扫</div></body></html>`;
