// An episode's cameras play, pause and seek together, and only while they are on the screen.
const SLACK = 0.1; // seconds by which two cameras may differ
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
for (const episode of document.querySelectorAll(".episode")) {
  const videos = [...episode.querySelectorAll("video")];
  const follow = ({ target }) => {
    for (const other of videos) {
      if (Math.abs(other.currentTime - target.currentTime) > SLACK) other.currentTime = target.currentTime;
      if (other.paused !== target.paused) target.paused ? other.pause() : other.play().catch(() => {});
    }
  };
  for (const video of videos) for (const event of ["play", "pause", "seeked"]) video.addEventListener(event, follow);
  new IntersectionObserver(([seen]) => {
    if (!seen.isIntersecting) videos[0].pause();
    else if (!calm) videos[0].play().catch(() => {});
  }).observe(episode);
}
