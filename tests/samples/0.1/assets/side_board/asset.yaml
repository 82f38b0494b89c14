format: simgen.asset/1
name: side_board
notes:
  - It was turned by 90 degrees, so that it opens towards +x.
  - Its units are taken to be m, as its format says. Correct it with units= or size=.
  - The link 'tray' is the drawer.
  - The link 'flap' is the door.
color: gray
affordances:
  low: [-0.15, -0.16, 0.0]
  high: [0.15, 0.16, 0.35]
  area:
    center: [0.0, 0.0, 0.35]
    half: [0.15, 0.16]
body:
  mass: 6.1
  center: [-0.02417, 0.0, 0.18029]
  gyration: [0.0280015, 0.0236453, 0.0226993, 0.0, -0.000154188, -0.0]
  color: [0.5, 0.5, 0.5, 1.0]
  vertices: eNrLOPr//wtmBjiQ+IPgI7ORAbq4RyED2eBFGx77KyF8sDpm3GyGZtxmGJRC7UHSA7cbKNZwEKJWxwfC32OC0O9RjmqfSACmGrD/y/Gbga7/igHU3UAAAH3uXfk=
  faces: eNpdkskOwjAMRNOwFyoQQoj//zVuHAplX1pgLJ4li0rWOM3YGU9SpJQ++rLwLRSknqIgbM/+278X+1PFRflImOEYd0D+VAzJvS7Tt6+otV4JW+FJsYRbw6/S7+v9nX+EexDO4USdDbyErlnQ16G9QVtmBtNQKr8LF3Cv9Gmps3lm6LH6idDO38FzH86sy3D2mXM/+PWAY9GR23zuofuYg98jtNzoEb3JAV2311uvLXsd81kfm3Uc+BX9jqGfez6nT4M+fxspzGjrPbXG2zCn6/R7Xf/55O/DfXgy45I+VbjLgjuKfrdhNtf1BeGDF1w=
  hulls:
    - eNrLOPr/PwMSMChlQAEv2iDyL5ghfIk/qPwZVgwMOzoYGDzK///HRgMA9AoaLg==
    - eNrLOPr/PwMSMChlwApeMENoiT8Q9TB+w8H//3d0MDB4lGOnAWapGS8=
    - eNrLOPr/PwMSeMHMgAIMfkDla6ECzaj8hoP//+/oYGDwKMdOAwD7nRsu
    - eNrLOPr/PwMSMChlQAEv2qDytVCBZlR+w8H//18wMzBI/MFOAwDychrZ
    - eNrLOPr/PwMSMChlQAEv2qDytVCBZlT+FEGgGmYGBok///9jowGk3Rg/
    - eNrLOPr/PwMSMChlQAEv2qDytVCBZlR+gBtQDTMDg8Sf//+x0QCiyBgw
parts:
  - name: drawer
    affordances:
      low: [-0.1442, -0.1444, 0.0]
      high: [0.1908, 0.1456, 0.11]
      grasps:
        - point: [0.1828, 0.0005999999999999998, 0.060000000000000026]
          approach: [-1.0, 0.0, 0.0]
          across: [0.0, 1.0, 0.0]
          width: 0.014
          depth: 0.0
          tilts: [-0.85, -0.65, -1.05, -0.45, -1.2]
      area:
        center: [-0.0, 0.0, 0.006]
        half: [0.1346, 0.136]
        height: 0.104
      origin: [0.0042, -0.0006, 0.22]
      joint:
        kind: drawer
        axis: [1.0, 0.0, 0.0]
        travel: 0.22
        friction: 1.5
        damping: 4.0
    body:
      mass: 1.14
      center: [0.04144, 0.0006, 0.02742]
      gyration: [0.00928565, 0.011764, 0.0191814, 0.0, -0.00153301, -0.0]
      color: [0.5, 0.5, 0.5, 1.0]
      vertices: eNpbc/z/fwYgOAHEEUwMDA/+YOeji4HYFv///1dgZmC4kwmRTwHiOUCxDSwMDAG/IfpAbANBBgaFVxBxEADxL7z7/x9EtwDFQXpgemF6cOnn6P//H+QGGFjxF5XPkQ1xI0icAQ3AxG9MhLifAc0/IPYJI4i4xCmI/hemEH4FKzQMjCDqYOEB0gsKAxANNgtNn8JxVPeB/IIMKt5A1BOjBtkPHcIQvsoviJyPLIRv8w3Ch+kJ+YQaDuj61/BC6COcEBoA/XiMuA==
      faces: eNpdk1tLA0EMhfcyW+ultVVBVOz//0WCLz4JKhapq3Z72e14gl8gOBBOdic5uU5TFMWQcz5IGum9sBSavpeehFPJEt3uKslW3yfCDZjQj/Cr4V1LztAFxb3kBf1W8ij9uvg7b9Kvgm08xn8q+eGuQvyUxG1CjgO1VNSjz/xObl6jH7ubC7+FI+L9Pz19GrBdCaf8b+jJE/nVxPWebUJcs78MvCt62wkn+B3IfYtfBq1Gk4X0D2zM9oa+Jvy/+JeCnfM0+OzJ1fo6lrTcVeTrPW/RMzwTcvUZOG+G0+s2XBMjYdezL75nxuMxzpmZ2xk+MA/j7olRkpfH75hJSX9n8NVhbjn0P4WdmfP9TL9sP+6Er/BZ7E9yMx7TZ2G/xmH+HfuwIVercxd2I+Hj7+yCHIxzSZ8WzHgEXwr93ZHTMXy+w/52MxxDmE3L+3ObX+O1hxU=
      hulls:
        - eNpbc/z/fwYkkJDLgAIapkDkYeILJqHyRU7+/x/BxMCw4i92GgAsAxtH
        - eNpbc/z/fwYkkJDLgAJCJkPkI5gg/BV/UfkepgwMHcIMDBVv/v/HRgMAyV4Yig==
        - eNpbc/z/fwYkkJDLgAK2QOkIJgi94i9EPYz/Aqi/Q5iBoeINdhoAox8ZiQ==
        - eNorOfH/PwMSiGBiQAEH/kHkE3Ih/AWTUPkiJ///7xBmYKh4g50GACHyG4g=
        - eNpbYcKAAjawoPId+v7/B9EehRD+DjS+wvH//39oMTBwXMVOAwAqlxkR
        - eNpjMGdAAR3CqPwfm/7/B9EVrFD5X6j8LVwQPRVv/v/HRgMAyU0WRQ==
  - name: door
    affordances:
      low: [0.001, -0.32, 0.005]
      high: [0.0525, 0.0, 0.195]
      grasps:
        - point: [0.04450000000000002, -0.28, 0.14]
          approach: [-1.0, 0.0, 0.0]
          across: [0.0, 1.0, 0.0]
          width: 0.014000000000000012
          depth: 0.0
          tilts: [-1.15, -0.95, -1.35, -0.7]
      origin: [0.15, 0.16, 0.01]
      joint:
        kind: door
        axis: [0.0, 0.0, 1.0]
        travel: 1.6
        friction: 0.15
        damping: 0.15
    body:
      mass: 0.6458
      center: [0.0074, -0.16651, 0.10217]
      gyration: [0.0117535, 0.0029932, 0.00885967, 0.000158473, -5.28245e-05, 0.000246172]
      color: [0.5, 0.5, 0.5, 1.0]
      vertices: eNpLYWBgeMHMAAcSf/7/x8aH0WYCDCigLu//fxD9hIeBoYKVgWHJ2///QWyZz///xwgB+Vmo6p/0//8PUtfxC0LPyIGIs2hCaBNFBgabb///H+GE0D37IeZbeEHkz9yD8AvEIXwAyvszhA==
      faces: eNpNjoEKw0AIQ727tnew///QMujWdmsX2RMUQkRjoplZEW6Vs1cTKv2h+STuwql+QR9YNXPdSLOLm/CtzJyf8IL/fv+rkBv6+MXvvsKs/gPn/UnWG49H+sH3L/FFRiXDUk5Lfwz0hYxA/HegsbTb8Onk/gCAumfC
      hulls:
        - eNpLYUAFL5hR+Vvq/v8HM2qhAs2o/C+MDAwWXgwMJ7b+/4+NBgCqgRVp
        - eNp7x8SAAqYIovKTqv//B9EVrBB+xy9U/pypDAwF4gwME178/4+NBgDrjBaa
  - name: interior
    affordances:
      low: [-0.13999999999999999, -0.15, 0.01]
      high: [0.149, 0.15, 0.20500000000000002]
      area:
        center: [0.0045, -0.0, 0.01]
        half: [0.1445, 0.15]
        height: 0.195
        roofed: true
        door: door
