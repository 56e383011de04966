<!-- The browser keeps the month and the clock, so that Pause stops on the month that it shows. -->
<template>
  <div class="age">
    <button @click="timer ? pause() : play()">{{ timer ? "Pause" : "Play" }}</button>
    <button aria-label="A month back" @click="go(month - 1)">◀</button>
    <button aria-label="A month on" @click="go(month + 1)">▶</button>
    <strong>{{ month }} months old</strong>
    <input type="range" aria-label="Age" :min="first" :max="last" :value="month"
      @input="go(Number($event.target.value))" />
  </div>
</template>

<script>
module.exports = {
  data: () => ({ timer: null }),
  beforeDestroy() {
    this.pause();
  },
  methods: {
    go(month) {
      this.pause();
      this.month = Math.min(Math.max(month, this.first), this.last);
    },
    play() {
      if (this.month >= this.last) this.month = this.first;
      this.timer = setInterval(() => (this.month < this.last ? this.month++ : this.pause()), 1000);
    },
    pause() {
      clearInterval(this.timer);
      this.timer = null;
    },
  },
};
</script>
