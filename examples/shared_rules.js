const signup = {
  rules: {
    name: name => /^\p{L}[\p{L} '-]*$/u.test(name) || "must be made of letters",
    email: email => /^[^@\s]+@[^@\s]+$/.test(email) || "must be an address",
    born(born, today) {
      const adult = new Date(born);
      adult.setUTCFullYear(born.getUTCFullYear() + 18);
      return adult <= today || "must be at least 18 years ago";
    },
  },

  check(form, today) {
    const verdicts = Object.entries(this.rules).map(([key, rule]) => [key, rule(form[key], today)]);
    return Object.fromEntries(verdicts.filter(([, verdict]) => verdict !== true));
  },
};
