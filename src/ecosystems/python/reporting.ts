import type { Reporting } from '../reports/types.ts';
import hook from './pullwright_report.py?raw';

/** Loads the hook, and then whatever `sitecustomize` this one hides. */
const SITE_CUSTOMIZE = `import importlib.util, os, sys
import pullwright_report
sys.path[:] = [path for path in sys.path if path != os.path.dirname(__file__)]
own = sys.modules.pop("sitecustomize")
if importlib.util.find_spec("sitecustomize"):
    import sitecustomize
else:
    sys.modules["sitecustomize"] = own
`;

/** Of each virtual environment in the workspace or the home folder, and the user's own. */
const SITE_FOLDERS = `find . "$HOME" -maxdepth 6 \\( -name node_modules -o -name .git -o -name site-packages \\) -prune -o -name pyvenv.cfg -printf '%h\\n' 2>/dev/null |
  while read -r prefix; do printf '%s\\n' "$prefix"/lib/*/site-packages; done
printf '%s\\n' "$HOME"/.local/lib/python3.{7..16}/site-packages`;

const inEachSiteFolder = (command: string) =>
  `{ ${SITE_FOLDERS}; } | while read -r folder; do ${command}; done 2>/dev/null`;

// Makefiles and tox set PYTHONPATH anew, so environments get a .pth file too. The variable serves a read-only one.
export const reporting: Reporting = {
  files: { 'python/pullwright_report.py': hook, 'python/sitecustomize.py': SITE_CUSTOMIZE },
  start: `
line="import os, sys; os.path.isdir('$hooks') and (sys.path.append('$hooks/python'), __import__('pullwright_report'), sys.path.pop())"
echo "$line" >"$hooks/python/pullwright_report.pth"
mkdir -p "$HOME"/.local/lib/python3.{7..16}/site-packages
${inEachSiteFolder('echo "$line" >"$folder/pullwright_report.pth"')}
export PYTHONPATH="$hooks/python\${PYTHONPATH:+:$PYTHONPATH}"`,
  stop: `{ ${SITE_FOLDERS}; } | sed 's|$|/pullwright_report.pth|' | xargs -d '\\n' rm -f`,
  runs: /^(pytest|py\.test|python[\d.]* (-\w+ )*(-m (pytest|unittest)|manage\.py test))( |$)/,
};
