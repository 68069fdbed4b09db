name: Championship
uuid: 657b922a-2454-45ef-9a3e-91f401cd1923
keywords: sorting strings
validation: custom
