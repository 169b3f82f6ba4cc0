- insert:
    - id: wb-exec
      name: wb-exec
      config:
        confineSubagents: true
