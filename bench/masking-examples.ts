/** Model-written, about nobody, after the rules were, but for the one on dates such as 2014-03. The first is the name column. */
export const HELD_OUT: [patient: string, text: string][] = [
  [
    "Lindgren^Maja",
    "«name:Maja» presented on «date:02/17/2023» with pleuritic pain. Result phoned to Dr. «name:Osei-Tutu» at 16:20.",
  ],
  [
    "BANERJEE^ARUN",
    "MR «name:BANERJEE», «age:91» YEARS OLD, NHS NUMBER «number:485 777 3456». COMPARED WITH CXR OF «date:6 JAN 2020».",
  ],
  [
    "Cruz, Ximena",
    "Prior from «date:7-30-18» reviewed. I spoke to «name:Thaddeus Blum» of interventional radiology, x«phone:48812».",
  ],
  ["Park^Min-jun", "Mr. «name:Park» collapsed in the park on «date:Sept 21». Wife «name:Hye-won» gave the history."],
  [
    "Novak^Petr",
    "Exam «number:E20190044718» is a duplicate of this one. Corrected «date:2019.08.14» by «name:pwilkins».",
  ],
  ["Adler^Rose", "«name:Rose Adler», DOB «date:12/25/1926», age «age:97». Her temperature rose overnight."],
  [
    "Thibodeaux^Remy",
    "Electronically Signed By: «name:Gwendolyn A. Farrow», D.O. «date:4/2/2021» 8:03 AM Workstation ID: «number:RADWS114»",
  ],
  ["Said^Omar", "The patient said he fell on «date:1st December». «name:Omar» is under «name:Kavanagh» (respiratory)."],
  [
    "Moreau^Élise",
    "Mme «name:MOREAU» was referred by «name:Quentin Lefebvre», tel. «phone:+33 1 99 00 12 34», «email:q.lefebvre@example.fr».",
  ],
  [
    "Okonkwo^Ngozi",
    "Critical value reported to and acknowledged by «name:Bettina Strauss» NP on «date:Jan 8, 2022» via «phone:312-555-0171».",
  ],
  [
    "Hart^Dale",
    "«age:95»M from nursing home. MRN «number:77-41-09». Nodule stable «date:2014-03» through «date:2018-09».",
  ],
  ["Iyer^Kavya", "d/w «name:sandhu» (med reg) bleep «phone:0417». pt «name:iyer» for repeat film «date:14/11/22»"],
  [
    "Zielinski^Marek",
    "Outside films dated «date:February 2012» and «date:5/2013» were loaded under accession «number:OUT0091822».",
  ],
  [
    "Bell^Noor",
    "Attending: «name:Rutherford, Imogen». Resident: «name:K. Abara». Patient: «name:Bell, Noor» (ID «number:5520981»).",
  ],
  [
    "Garza^Lupe",
    "Sister «name:Philomena» on ward 9 was told at 22:15, «date:30.10.2019». Next of kin «phone:(210) 555 0133».",
  ],
  [
    "Whitaker^Sam",
    "This «age:100» year old gentleman had a pacemaker (serial «number:PJN442190H») placed «date:11/19».",
  ],
  [
    "Tran^Linh",
    "NOTIFICATION: FINDINGS WERE DISCUSSED WITH «name:CORDELIA BASSEY» BY TELEPHONE ON «date:8/8/2017» AT 9:40.",
  ],
  [
    "Ivanova^Daria",
    "Ms «name:Ivanova» declined the lateral view. Please e-mail «email:radiology.desk@example.net» before «date:May 15».",
  ],
  [
    "MacLeod^Ewan",
    "CHI «number:1203456789». Known to Professor «name:Strachan». Lobectomy «date:23/06/09»; seen again last «date:August».",
  ],
  [
    "Reyes^Tomás",
    "«name:Tomas Reyes» Jr. is a «age:92» y.o. man; insurance «number:XJK884120077»; PCP «name:Hollingsworth».",
  ],
  [
    "Friedman^Leah",
    "Addended by «name:Sunil Mehrotra» on «date:Nov 3 2020» after review with Drs. «name:Pike», «name:Ueda» and «name:Long».",
  ],
  [
    "Njoroge^Wanjiru",
    "Films mislabelled as those of «name:Beatrix Oakeshott» (hospital no «number:D552018») were removed on «date:2016/12/04».",
  ],
];
