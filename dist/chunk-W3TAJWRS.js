const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{c,f}from"./chunk-3WCAKJWH.js";import{c as g}from"./chunk-G2FYGARM.js";var d=`
  export GIT_DIR=$(mktemp -d) GIT_WORK_TREE=$PWD
  trap 'rm -rf "$GIT_DIR"' EXIT
  git init --quiet --template=
  git index-pack --stdin
  git read-tree "$1"
  git read-tree --reset -u "$2"`,l=`
  git index-pack --stdin
  git read-tree --reset "$1"
  git update-ref HEAD "$(git commit-tree -p HEAD -m 'The change under test' "$1")"`;async function E(n,t,e){let r=await t.changes(e.from,e.to,{renames:!1});if(r.length===0)return;let a=r.filter(({after:i})=>!i).map(({path:i,before:s})=>({path:i,entry:s})),o=r.filter(({after:i})=>i).map(({path:i,after:s})=>({path:i,entry:s})),m=await Promise.all([t.buildTree(f,a),t.buildTree(f,o)]),p=await c(t.git,m);await g(n,"write the change",{text:d,args:m,stdin:p,signal:e.signal})}async function h(n,t,e){let[r,a]=await Promise.all([t.treeOf(e.from),t.treeOf(e.to)]);if(r===a)return;let o=await c(t.git,[a,`^${r}`]);await g(n,"commit the change",{text:l,args:[a],stdin:o,signal:e.signal})}export{E as a,h as b};
