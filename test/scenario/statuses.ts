/** For each scenario of a run, the first letter of each step's status, such as `ppfs`. */
export const statuses = ({ scenarios }) => scenarios.map(({ steps }) => steps.map(({ status }) => status[0]).join(""));
