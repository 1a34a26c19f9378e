# Asks the same questions every week, keeps the answers in the repository, and opens an issue on a change.
name: Drift
on:
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:
concurrency: drift
permissions:
  contents: write
  issues: write
jobs:
  monitor:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      # Failed requests are rows too, and make the verdict UNTESTABLE.
      - uses: OWNER/floor@COMMIT
        continue-on-error: true
        with:
          args: run questions.csv --wave now --repeats 5 --endpoint https://api.openai.com/v1 --model my-model --out answers.jsonl
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - name: Keep the log
        run: |
          git add answers.jsonl
          git -c user.name=floor -c user.email=floor@users.noreply.github.com commit -m 'Add a wave'
          git push
      - uses: OWNER/floor@COMMIT
        with:
          args: drift answers.jsonl --markdown drift.md
      - name: Post the report
        if: ${{ failure() && hashFiles('drift.md') != '' }}
        run: gh issue create --title 'The drift monitor needs a look' --body-file drift.md
        env:
          GH_TOKEN: ${{ github.token }}
