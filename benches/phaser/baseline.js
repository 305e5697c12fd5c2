// Runs in the page: Phaser's canvas renderer moves 1,000 rectangles.

new Phaser.Game({
  type: Phaser.CANVAS,
  width: 1280,
  height: 720,
  banner: false,
  audio: { noAudio: true },
  scene: {
    create() {
      this.movers = Array.from({ length: 1000 }, (_, n) => ({
        shape: this.add.rectangle((n * 37) % 1280, (n * 91) % 720, 16, 16, (n * 0x9e3779) & 0xffffff),
        vx: 1 + (n % 5),
        vy: 1 + (n % 3),
      }));
    },
    update() {
      for (const { shape, vx, vy } of this.movers) shape.setPosition((shape.x + vx) % 1280, (shape.y + vy) % 720);
    },
  },
});
