name: Inversion Tables
uuid: 696a386c-d1eb-467c-845b-4fc13104e5d6
keywords: permutations fenwick-tree
validation: custom
