/**
 * Shell lines for a `Reporting.start` that put `script` in front of a program, if the machine has it. The script knows
 * the program as `$real`, and the hooks' folder as `$hooks`.
 */
export const shim = (program: string, script: string): string => `
if command -v ${program} >/dev/null; then
  cat >"$hooks/bin/${program}" <<'SHIM'
#!/bin/bash
hooks=\${0%/bin/*}
real=$(PATH=\${PATH//"$hooks/bin:"/}; command -v ${program})
${script}
SHIM
  chmod +x "$hooks/bin/${program}"
fi`;
