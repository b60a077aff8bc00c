// The highlighter knows no Rhai, and Rust is close enough.
for (const block of document.querySelectorAll("code.language-rhai")) {
  block.innerHTML = hljs.highlight("rust", block.textContent, true).value;
}
