/** Markup that runs `window.ran = true` wherever it is let through. */
export const HOSTILE = [
  '<script>window.ran=true</script>',
  '<img src=x onerror="window.ran=true">',
  '<a href="javascript:window.ran=true">链接一</a>',
  '<a href=" jav&#x09;ascript:window.ran=true">链接二</a>',
  '<a href="data:text/html,<script>opener.ran=true</script>">链接三</a>',
  '<a href=\'https://example.org/"onmouseover="window.ran=true\'>网站</a>',
  '<svg onload="window.ran=true"><a xlink:href="javascript:window.ran=true">图</a></svg>',
  '<iframe srcdoc="<script>parent.ran=true</script>"></iframe>',
  '<math><mtext><table><mglyph><style><img src=x onerror="window.ran=true"></style></table></mtext></math>',
  '<noscript><p title="</noscript><img src=x onerror=window.ran=true>"></noscript>',
  '<p style="color:expression(window.ran=true);background:url(javascript:window.ran=true)" onclick="window.ran=true">段落</p>',
  '<form action="javascript:window.ran=true"><input autofocus onfocus="window.ran=true"></form>',
  '<img src="data:image/svg+xml,<svg onload=window.ran=true>">',
];
