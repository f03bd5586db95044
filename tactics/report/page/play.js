"use strict";
{
  const element = document.getElementById("replay");
  window.tacticsReplay(element, window.tacticsData.recording, window.tacticsData.ground);
  element.firstChild.focus({ preventScroll: true, focusVisible: false });
}
