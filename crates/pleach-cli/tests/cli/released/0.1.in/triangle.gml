graph [
 node [ id 1 label "x" ]
 node [ id 2 label "y" ]
 node [ id 3 label "z" ]
 edge [ source 1 target 2 ]
 edge [ source 2 target 3 ]
 edge [ source 1 target 3 ]
]
