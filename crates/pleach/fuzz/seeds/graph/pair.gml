Creator "x"
graph [
 directed 0
 node [ id 1 label "a &amp;
b" graphics [ x 1.5 ] ]
 node [ id 2 ]
 edge [ source 1 target 2 weight 2 ]
]
