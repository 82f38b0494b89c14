// One button and one slider work all of an episode's cameras, in place of controls that would cover small pictures.
// An episode plays while it is on the screen, until the reader takes over. Without scripts, the native controls stay.
const SLACK = 0.1; // seconds by which two cameras may differ
for (const episode of document.querySelectorAll(".episode")) {
  const videos = [...episode.querySelectorAll("video")];
  const [lead, player] = [videos[0], episode.querySelector(".player")];
  const [button, slider] = player.children;
  let automatic = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const play = (on) => videos.forEach((video) => (on ? video.play().catch(() => {}) : video.pause()));
  const toggle = () => {
    automatic = false;
    play(lead.paused);
  };

  player.hidden = false;
  button.onclick = toggle;
  for (const video of videos) Object.assign(video, { controls: false, onclick: toggle });
  slider.oninput = () => {
    automatic = false;
    play(false);
    for (const video of videos) video.currentTime = slider.value * (lead.duration || 0);
  };
  lead.onplay = lead.onpause = () => (button.textContent = lead.paused ? "Play" : "Pause");
  lead.ontimeupdate = () => {
    if (lead.paused) return;
    slider.value = lead.currentTime / lead.duration;
    for (const video of videos) {
      if (!video.seeking && Math.abs(video.currentTime - lead.currentTime) > SLACK) video.currentTime = lead.currentTime;
    }
  };
  new IntersectionObserver((changes) => automatic && play(changes.at(-1).isIntersecting)).observe(episode);
}
