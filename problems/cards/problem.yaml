name: Library Cards
uuid: 7d38c13f-c123-426e-ac51-9800e240e6c4
keywords: hashing sorting
validation: custom
