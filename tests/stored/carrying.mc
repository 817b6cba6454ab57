[M2] (life13h)
#R Drift
#T @RULE Drift
#T Every cell moves east, but a lone one in state 1 turns to state 2.
#T @TABLE
#T n_states:3
#T neighborhood:vonNeumann
#T symmetries:none
#T var a={0,1,2}
#T var b={a}
#T var c={a}
#T var d={a}
#T var e={a}
#T 1,0,0,0,0,2
#T a,b,c,d,e,e
#T @COLORS
#T 1 10 20 30
1 2 1 2 2
2 0 0 0 1
3 0 0 0 2
4 0 0 0 3
5 0 0 0 4
1 1 0 0 0
2 0 0 0 6
3 0 0 7 0
4 0 0 8 0
5 0 0 9 0
6 5 10 0 0
