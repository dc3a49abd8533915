const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{c as m,f as l}from"./chunk-AD3NMNRR.js";import{c as p}from"./chunk-G2FYGARM.js";var f=`
  export GIT_DIR=$(mktemp -d) GIT_WORK_TREE=$PWD
  trap 'rm -rf "$GIT_DIR"' EXIT
  git init --quiet --template=
  git index-pack --stdin
  git read-tree "$1"
  git read-tree --reset -u "$2"`,y=`
  git index-pack --stdin
  git read-tree --reset "$1"
  git update-ref HEAD "$(git commit-tree -p HEAD -m 'The change under test' "$1")"`,d=async()=>{};async function u(t,i,r){let n=await t.changes(i,r,{renames:!1});if(n.length===0)return d;let a=n.filter(({after:e})=>!e).map(({path:e,before:o})=>({path:e,entry:o})),g=n.filter(({after:e})=>e).map(({path:e,after:o})=>({path:e,entry:o})),s=await Promise.all([t.buildTree(l,a),t.buildTree(l,g)]),c=await m(t.git,s);return(e,o)=>p(e,"write the change",{text:f,args:s,stdin:c,signal:o})}async function E(t,i,r){let[n,a]=await Promise.all([t.treeOf(i),t.treeOf(r)]);if(n===a)return d;let g=await m(t.git,[a,`^${n}`]);return(s,c)=>p(s,"commit the change",{text:y,args:[a],stdin:g,signal:c})}async function I(t,i,r){await(await u(i,r.from,r.to))(t,r.signal)}export{u as a,E as b,I as c};
