const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var r=/^(?:\u200c|\u200d|\ufe0e|\ufe0f|\ufe0f\u200d)$/,o=new RegExp("(?:\\p{Default_Ignorable_Code_Point}|(?![\\t\\n\\r])\\p{Cc})+","gu"),s=e=>e.replace(o,(t,n)=>r.test(t)&&e.charCodeAt(n-1)>127?t:""),u=e=>e.replace(/[\u{e0000}-\u{e0fff}]/gu,"");export{s as a,u as b};
