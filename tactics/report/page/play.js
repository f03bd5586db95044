"use strict";
{
  const element = document.getElementById("replay");
  window.tacticsReplay(element, window.tacticsData.recording, window.tacticsData.maps[0]);
  element.firstChild.focus({ preventScroll: true, focusVisible: false });
}
